#include "traces/page/html.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "embedded/page.css.h"
#include "embedded/page.js.h"

namespace paag {
namespace {

constexpr std::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="PAAG {version}">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}{more_style}</style>
</head>
<body>
<h1>{title}</h1>
)";

}  // namespace

std::string as_utf8(std::string_view bytes) {
  return llvm::json::isUTF8(bytes) ? std::string(bytes) : llvm::json::fixUTF8(bytes);
}

std::string escape(std::string_view text) {
  std::string plain = as_utf8(text);
  // XML has no way to write these.
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; }, '?');
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(plain, stream);
  return escaped;
}

std::string joined(std::initializer_list<std::string_view> pieces) {
  return llvm::join(pieces, "");
}

std::string page(std::string_view title, std::string_view body, std::string_view more_style,
                 std::string_view more_script) {
  const std::string head =
      fmt::format(kPageHead, fmt::arg("version", PAAG_VERSION), fmt::arg("title", escape(title)),
                  fmt::arg("style", kPageStyle), fmt::arg("more_style", more_style));
  return joined(
      {head, body, "\n<script>\n", kPageScript, more_script, "</script>\n</body>\n</html>\n"});
}

std::string figure(std::string_view svg, std::string_view name, std::string_view caption) {
  return fmt::format(
      "<figure>{}<figcaption><span>{}</span><button class=\"save\" data-file=\"{}.svg\">Save "
      "SVG</button></figcaption></figure>\n",
      svg, escape(caption), escape(name));
}

std::string svg_image(double width, double height, std::string_view title,
                      std::string_view shapes) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" )"
      R"(viewBox="0 0 {0:g} {1:g}" role="img" aria-label="{2}" font-family="sans-serif" )"
      R"(font-size="12" fill="#222"><rect width="100%" height="100%" fill="#fff"/>)"
      "\n{3}</svg>\n",
      width, height, escape(title), shapes);
}

std::string with_prefix(double number, std::string_view unit) {
  constexpr std::array kPrefixes{"f", "p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
  constexpr int kNone = 5;
  constexpr double kRoundsToOne = 0.9995;
  const double size = std::abs(number);
  int step = 0;
  if (std::isnormal(size) && (size >= 1 || size < 0.001 || !unit.empty())) {
    step = std::clamp<int>(std::floor(std::log10(size / kRoundsToOne) / 3), -kNone, kNone);
  }
  return fmt::format("{:.3g}{}{}{}", number / std::pow(1000, step),
                     step == 0 && unit.empty() ? "" : " ", kPrefixes.at(step + kNone), unit);
}

}  // namespace paag

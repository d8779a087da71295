#include <fmt/format.h>

#include <set>

#include "kernels/workloads/wu_manber/job.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/paag-workload/lines.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads::wu_manber {

constexpr size_t kLongestText = size_t{1} << 29, kMostPatterns = 100'000, kMostMatches = 1 << 23;

struct Search {
  std::string text;
  std::vector<std::string> patterns;
};

// Words whose letters are roughly as uneven as a language's. The first of them are the patterns.
Search made_up_search(Run& run) {
  Random& random = run.random();
  const size_t count = run.whole("patterns"), length = run.whole("bytes");
  std::vector<std::string> words(16 * count);
  for (size_t i = 0; i < words.size(); ++i) {
    words[i].resize(i < count ? 6 + random.below(11) : 2 + random.below(9));
    for (char& letter : words[i]) letter = 'a' + 26 * random.uniform() * random.uniform(0.5, 1.0);
  }
  Search search{"", {words.begin(), words.begin() + count}};
  search.text.reserve(length + 32);
  while (search.text.size() < length) (search.text += words[random.below(words.size())]) += ' ';
  search.text.resize(length);
  return search;
}

Search given_search(Run& run) {
  const auto text = run.input("text"), patterns = run.input("patterns");
  if (text.empty() && patterns.empty()) return made_up_search(run);
  if (text.empty() || patterns.empty()) {
    throw InputError("a search needs both --in text=FILE and --in patterns=FILE");
  }
  Search search{read_file(text, kLongestText), {}};
  std::set<std::string> seen;
  for_each_line(patterns, [&](std::string_view line, std::string_view /*where*/) {
    if (!line.empty() && seen.emplace(line).second) search.patterns.emplace_back(line);
  });
  if (search.patterns.empty() || search.patterns.size() > kMostPatterns) {
    throw InputError("'{}' has {} patterns; give from 1 to {}, one a line", patterns.string(),
                     with_commas(search.patterns.size()), with_commas(kMostPatterns));
  }
  if (search.text.empty()) throw InputError("'{}' is empty: there is no text", text.string());
  return search;
}

// At every place, every pattern that starts with the two bytes there.
std::vector<WuManberMatch> naive_search(const Search& search) {
  std::vector<std::vector<int32_t>> by_start(1 << 16);
  for (size_t p = 0; p < search.patterns.size(); ++p) {
    const std::string& pattern = search.patterns[p];
    for (int second = 0; second < 256; ++second) {
      if (pattern.size() > 1 && uint8_t(pattern[1]) != second) continue;
      by_start[uint8_t(pattern[0]) << 8 | second].push_back(p);
    }
  }
  std::vector<WuManberMatch> matches;
  const std::string& text = search.text;
  for (size_t at = 0; at < text.size(); ++at) {
    for (const int32_t p : by_start[uint8_t(text[at]) << 8 | uint8_t(text[at + 1])]) {
      const std::string& pattern = search.patterns[p];
      if (pattern.size() > text.size() - at) continue;
      size_t same = 0;
      while (same < pattern.size() && pattern[same] == text[at + same]) ++same;
      if (same == pattern.size()) matches.push_back({int32_t(at), p});
    }
  }
  return matches;
}

DevicePointer<uint8_t> upload_padded(Run& run, std::string_view bytes) {
  const auto first = run.allocate<uint8_t>(bytes.size() + WU_MANBER_PADDING);
  std::ranges::copy(bytes, run.view(first, bytes.size()).begin());
  return first;
}

void run(Run& run) {
  const Search search = given_search(run);
  std::string bytes;
  std::vector<WuManberPattern> patterns;
  for (const std::string& pattern : search.patterns) {
    patterns.push_back({int32_t(bytes.size()), int32_t(pattern.size()), 0, 0});
    bytes += pattern;
  }
  const size_t hashes = 1 << WU_MANBER_HASH_BITS;
  const size_t room = std::min(kMostMatches, search.text.size() * patterns.size());
  WuManberJob job{.text_length = int32_t(search.text.size()),
                  .pattern_count = int32_t(patterns.size()),
                  .most_matches = int32_t(room),
                  .text = upload_padded(run, search.text),
                  .pattern_bytes = upload_padded(run, bytes),
                  .patterns = run.upload(patterns),
                  .shortenings = run.allocate<int32_t>(hashes),
                  .shifts = run.allocate<uint8_t>(hashes),
                  .buckets = run.allocate<int32_t>(hashes),
                  .matches = run.allocate<WuManberMatch>(room),
                  .match_count = 0};
  run.execute(job, search.text.size());
  if (job.match_count > job.most_matches) {
    throw InputError("there are more than {} matches; use longer patterns or less text",
                     with_commas(room));
  }

  const auto matches = run.view(job.matches, job.match_count);
  const auto place = [](WuManberMatch match) {
    return int64_t{match.offset} << 32 | match.pattern;
  };
  run.show("matches", matches.size());
  if (!run.is_checked() && run.output("matches").empty()) return;
  std::ranges::sort(matches, {}, place);
  run.save("matches", [&] {
    std::string text;
    for (const WuManberMatch& match : matches) {
      text += fmt::format("{}:{}\n", match.offset, search.patterns.at(match.pattern));
    }
    return text;
  });
  if (!run.is_checked()) return;
  run.expect(std::ranges::equal(matches, naive_search(search), {}, place, place), "the matches");
}

Workload describe() {
  return {.summary = "search of a text for many patterns at once, by Wu and Manber's method",
          .unit = "byte",
          .reference = "naive search",
          .inputs = {{"text", "any file, as bytes"},
                     {"patterns", "fixed strings, one a line, as for grep -F -f"}},
          .outputs = {{"matches", "OFFSET:PATTERN for every match, overlapping ones too"}},
          .parameters = {{"bytes", "of text to make up", 1, kLongestText, {100'003, 12e6, 240e6}},
                         {"patterns", "to make up", 1, kMostPatterns, {100, 500, 500}}},
          .run = run};
}

}  // namespace paag::workloads::wu_manber

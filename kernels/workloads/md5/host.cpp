#include <fmt/format.h>
#include <openssl/evp.h>

#include <bit>
#include <charconv>
#include <map>
#include <memory>

#include "kernels/workloads/md5/job.h"
#include "support/text.h"
#include "tools/paag-workload/lines.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads::md5 {

using Digest = std::array<uint8_t, 16>;

constexpr std::string_view kAlphabet =
    "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// RFC 1321, appendix A.5.
constexpr std::array<std::array<std::string_view, 2>, 7> kTestSuite{{
    {"", "d41d8cd98f00b204e9800998ecf8427e"},
    {"a", "0cc175b9c0f1b6a831c399e269772661"},
    {"abc", "900150983cd24fb0d6963f7d28e17f72"},
    {"message digest", "f96b697d7cb7938d525a2f31aaf161d0"},
    {"abcdefghijklmnopqrstuvwxyz", "c3fcd3d76192e4007dfb496cca67e13b"},
    {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
     "d174ab98d277d9f5a5611c2c9f419d9f"},
    {"12345678901234567890123456789012345678901234567890123456789012345678901234567890",
     "57edf4a22be3c955ac49da2e2107b67a"},
}};

std::string hexadecimal(const Digest& digest) {
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

class OpenSsl {
 public:
  OpenSsl() {
    if (!method_)
      throw InputError("this host's OpenSSL offers no MD5; enable its default provider");
  }

  Digest digest(std::string_view message) {
    Digest result;
    PAAG_CHECK(EVP_DigestInit_ex(context_.get(), method_.get(), nullptr) &&
               EVP_DigestUpdate(context_.get(), message.data(), message.size()) &&
               EVP_DigestFinal_ex(context_.get(), result.data(), nullptr));
    return result;
  }

 private:
  std::unique_ptr<EVP_MD, void (*)(EVP_MD*)> method_{EVP_MD_fetch(nullptr, "MD5", nullptr),
                                                     EVP_MD_free};
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

std::string key_of(const Md5Job& job, uint32_t number) {
  std::string key;
  for (int i = 0; i < job.length; ++i, number /= job.letters)
    key += kAlphabet[number % job.letters];
  return key;
}

std::vector<Digest> read_digests(const std::filesystem::path& path) {
  std::vector<Digest> digests;
  for_each_line(path, [&](std::string_view line, std::string_view where) {
    const Fields fields = split_fields(line.substr(0, line.find_first_of("#,")));
    if (fields.empty()) return;
    const std::string_view text = fields[0];
    if (text.size() != 32 || text.find_first_not_of("0123456789abcdefABCDEF") != text.npos) {
      throw InputError("{}: '{:.40}' is not an MD5 digest of 32 hexadecimal digits", where, text);
    }
    Digest& digest = digests.emplace_back();
    for (size_t i = 0; i < 16; ++i) std::from_chars(&text[2 * i], &text[2 * i] + 2, digest[i], 16);
  });
  if (digests.empty() || digests.size() > MD5_MOST_TARGETS) {
    throw InputError("'{}' has {} digests; give from 1 to {}", path.string(), digests.size(),
                     int{MD5_MOST_TARGETS});
  }
  return digests;
}

// The first and last keys, some between, and one that is not in the space.
std::vector<Digest> planted_digests(Run& run, const Md5Job& job) {
  OpenSsl library;
  std::vector<Digest> digests{library.digest(key_of(job, 0)),
                              library.digest(key_of(job, job.keys - 1)), library.digest("?")};
  while (digests.size() < 8) {
    digests.push_back(library.digest(key_of(job, run.random().below(job.keys))));
  }
  return digests;
}

Md5Job key_space(Run& run) {
  Md5Job job{};
  job.letters = run.whole("letters");
  job.length = run.whole("length");
  const double keys = std::pow(job.letters, job.length);
  if (keys > 1e9) {
    throw InputError("{} letters and a length of {} make {:.3g} keys; there may be {} at most",
                     job.letters, job.length, keys, with_commas(1e9));
  }
  job.keys = std::lround(keys);
  std::ranges::copy(kAlphabet, job.alphabet);
  for (int i = 0; i < 64; ++i) job.sines[i] = 0x1p32 * std::abs(std::sin(i + 1));
  return job;
}

void compare_with_openssl(Run& run, const Md5Job& job, const std::vector<Digest>& targets) {
  std::map<Digest, int32_t> numbers;
  for (const Digest& target : targets) numbers[target] = 0;
  OpenSsl library;
  Digest checksum{};
  for (int32_t key = 0; key < job.keys; ++key) {
    const Digest digest = library.digest(key_of(job, key));
    for (size_t i = 0; i < digest.size(); ++i) checksum[i] ^= digest[i];
    if (const auto target = numbers.find(digest); target != numbers.end()) target->second = key + 1;
  }
  std::vector<int32_t> wanted(targets.size());
  std::ranges::transform(targets, wanted.begin(), [&](const Digest& t) { return numbers[t]; });
  run.expect_equal("the keys found", run.view(job.found, targets.size()), wanted);
  run.expect_equal("the checksum of all digests", std::bit_cast<Digest>(job.checksum), checksum);
}

void run(Run& run) {
  Md5Job job = key_space(run);
  const auto file = run.input("digests");
  const std::vector<Digest> targets = file.empty() ? planted_digests(run, job) : read_digests(file);
  job.target_count = targets.size();
  job.targets = {run.upload(targets).address};
  job.found = run.allocate<int32_t>(targets.size());
  std::array<Md5Message, kTestSuite.size()> messages{};
  for (size_t i = 0; i < messages.size(); ++i) {
    messages[i].bytes = {run.upload(std::string(kTestSuite[i][0]) + '\0').address};
    messages[i].length = kTestSuite[i][0].size();
  }
  job.message_count = messages.size();
  job.messages = run.upload(messages);
  run.execute(job, job.keys);

  const auto found = run.view(job.found, targets.size());
  run.show("keys", job.keys);
  run.show("digests found", found.size() - std::ranges::count(found, 0));
  run.save("keys", [&] {
    std::string text;
    for (size_t i = 0; i < targets.size(); ++i) {
      if (found[i] == 0) continue;
      text += fmt::format("{}  {}\n", hexadecimal(targets[i]), key_of(job, found[i] - 1));
    }
    return text;
  });
  if (!run.is_checked()) return;

  for (size_t i = 0; i < messages.size(); ++i) {
    const auto digest = std::bit_cast<Digest>(run.view(job.messages, messages.size())[i].digest);
    run.expect(hexadecimal(digest) == kTestSuite[i][1],
               fmt::format("RFC 1321's digest of \"{}\"", kTestSuite[i][0]));
  }
  compare_with_openssl(run, job, targets);
}

Workload describe() {
  return {.summary = "MD5 of every key of a small synthetic space",
          .unit = "key",
          .reference = "RFC 1321's test suite and OpenSSL",
          .inputs = {{"digests", "digests to look for, one a line, as md5sum prints them"}},
          .outputs = {{"keys", "each digest that was found, and its key"}},
          .parameters = {{"letters",
                          "keys use the first so many of a-z, 0-9, A-Z",
                          2,
                          kAlphabet.size(),
                          {5, 22, 20}},
                         {"length", "of every key", 1, MD5_LONGEST_KEY, {5, 4, 5}}},
          .run = run};
}

}  // namespace paag::workloads::md5

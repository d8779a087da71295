#include "tools/paag-sweep/store.h"

#include "runtime/device/options.h"
#include "support/files.h"

namespace paag::sweep {
namespace {

std::optional<Record> read_record(const Job& job) {
  if (!std::filesystem::exists(job.record_file())) return std::nullopt;
  return Record::from_json(read_file(job.record_file()));
}

bool still_holds(const std::optional<Record>& record, const Job& job) {
  return record && record->settled &&
         std::ranges::all_of(record->named_files, [&](const auto& read) {
           const auto now = std::ranges::find(job.named_files, read.first, &Fingerprint::path);
           return now != job.named_files.end() && now->contents == read.second;
         });
}

}  // namespace

Store::Store() : shared_(cache_folder().empty() ? "" : cache_folder() / "results") {}

std::optional<Record> Store::find(const Job& job) const {
  if (job.keep && !std::filesystem::exists(job.files)) return std::nullopt;
  if (std::optional<Record> own = read_record(job); still_holds(own, job)) return own;
  std::optional<Record> shared =
      Record::from_json(shared_.find(TranslationCache::key_for(job.key)).value_or(""));
  if (!still_holds(shared, job)) return std::nullopt;
  write_file(job.record_file(), shared->json());
  return shared;
}

std::optional<Record> Store::collect(const Job& job) const {
  std::optional<Record> record = read_record(job);
  if (record && record->status == 0 && !job.keep)
    shared_.keep(TranslationCache::key_for(job.key), record->json());
  return record;
}

}  // namespace paag::sweep

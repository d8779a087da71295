// What each PE knows of the others' progress, as vector clocks. Private caches are not coherent, so
// to know that a store was made is not to see it: that takes the writer's release, and the reader's
// acquire after it has heard of the release.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace paag {

class HappensBefore {
 public:
  // A PE's accesses are stamped with a number that grows at each of its signals and releases.
  struct Progress {
    uint64_t done = 0;
    uint64_t released = 0;
  };

  // By PE. Views are shared, and copied when they change.
  using View = std::shared_ptr<std::vector<Progress>>;

  // What a word in a channel, a message or an atomic tells whoever reads it.
  struct News {
    View heard;
    uint32_t pe = 0;
    Progress own;
  };

  explicit HappensBefore(uint32_t pes)
      : nothing_(std::make_shared<std::vector<Progress>>(pes)), pes_(pes, {nothing_, nothing_}) {}

  const View& nothing() const { return nothing_; }
  uint64_t stamp(uint32_t pe) const { return pes_[pe].stamp; }
  const View& known(uint32_t pe) const { return pes_[pe].known; }
  const View& acquired(uint32_t pe) const { return pes_[pe].acquired; }

  void release(uint32_t pe) { pes_[pe].released = pes_[pe].stamp++; }
  void acquire(uint32_t pe) { pes_[pe].acquired = pes_[pe].known; }

  News signal(uint32_t pe) { return {pes_[pe].known, pe, {pes_[pe].stamp++, pes_[pe].released}}; }
  void hear(uint32_t pe, const News& news) { learn(pes_[pe].known, news); }
  void hear(uint32_t pe, const View& view) { merge(pes_[pe].known, view); }

  // Each then knows all that any of them did.
  void meet(const std::vector<uint32_t>& members) {
    View joint = nothing_;
    View last;
    for (const uint32_t pe : members) {
      const News news = signal(pe);
      if (news.heard != last) merge(joint, last = news.heard);
      raise(joint, pe, news.own);
    }
    for (const uint32_t pe : members) pes_[pe].known = joint;
  }

  static void learn(View& view, const News& news) {
    merge(view, news.heard);
    raise(view, news.pe, news.own);
  }

 private:
  struct Pe {
    View known;
    View acquired;
    uint64_t stamp = 1;
    uint64_t released = 0;
  };

  static void raise(View& view, uint32_t pe, Progress to) {
    const Progress from = (*view)[pe];
    if (to.done <= from.done && to.released <= from.released) return;
    if (view.use_count() > 1) view = std::make_shared<std::vector<Progress>>(*view);
    (*view)[pe] = {std::max(from.done, to.done), std::max(from.released, to.released)};
  }

  static void merge(View& view, const View& other) {
    if (view == other) return;
    for (uint32_t pe = 0; pe < other->size(); ++pe) raise(view, pe, (*other)[pe]);
  }

  View nothing_;
  std::vector<Pe> pes_;
};

}  // namespace paag

#pragma once

namespace paag::render {

// What every worker of a Job runs.
void work(void* job);

}  // namespace paag::render

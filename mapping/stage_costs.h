// What the files of mapping/ share.
#pragma once

#include "mapping/mapping.h"

namespace paag::mapping {

// Stops the program if the graph breaks the rules of mapping.h.
void check_graph(const Graph& graph);

// The stage of that number, with its cost.
Stage make_stage(const Graph& graph, std::span<const int> stage_of, int number);

}  // namespace paag::mapping

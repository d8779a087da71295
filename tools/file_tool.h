// The main function of a program that takes options and one file.
#pragma once

#include <llvm/Support/ErrorHandling.h>

#include <boost/program_options.hpp>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "support/error.h"

namespace paag {

struct FileTool {
  const char* name;
  const char* usage;
  const char* purpose = "";
  const char* examples = "";
  boost::program_options::options_description options{"options"};

  // Stores the options, then calls work(file). Gives the exit status.
  template <class Work>
  int run(int argc, char** argv, Work work) {
    namespace po = boost::program_options;
    llvm::install_fatal_error_handler(
        [](void* self, const char* reason, bool) {
          std::_Exit(static_cast<FileTool*>(self)->refuse(reason));
        },
        this);
    try {
      options.add_options()("help,h", "print this")("version", "print the version");
      const po::parsed_options parsed = po::command_line_parser(argc, argv).options(options).run();
      po::variables_map given;
      po::store(parsed, given);
      po::notify(given);
      const auto files = po::collect_unrecognized(parsed.options, po::include_positional);
      if (given.contains("help")) {
        std::cout << "usage: " << name << ' ' << usage << "\n\n"
                  << purpose << "\n\n"
                  << options << "\nexamples:\n"
                  << examples;
      } else if (given.contains("version")) {
        std::cout << name << " " PAAG_VERSION "\n";
      } else if (files.size() != 1) {
        throw InputError("give one file: {} {}", name, usage);
      } else {
        work(files.front());
      }
      return std::cout.flush() ? 0 : refuse("cannot write to standard output");
    } catch (const po::error& error) {
      return refuse(std::string(error.what()) + "; see --help");
    } catch (const std::exception& error) {
      return refuse(error.what());
    }
  }

  int refuse(const std::string& message) const {
    std::cerr << name << ": " << message << '\n';
    return kRefusedStatus;
  }
};

}  // namespace paag

// Settings that are accepted print in a form that reads back to the same machine.
#include "config/settings.h"

#include "support/error.h"
#include "tests/fuzz/fuzz.h"

void paag::try_input(const std::string& bytes) {
  Settings settings;
  apply_settings_file(settings, as_file(bytes));
  check_settings(settings);

  Settings again;
  [&]() noexcept { apply_settings_file(again, as_file(to_toml(settings))); }();
  PAAG_CHECK(again == settings);
}

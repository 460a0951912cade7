#define CATCH_CONFIG_RUNNER
#include "tests/unit/catch.h"

int main(int count, char** arguments) { return Catch::Session().run(count, arguments); }

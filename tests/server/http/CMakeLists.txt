add_check_tests(http PkgConfig::sodium)

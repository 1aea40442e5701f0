add_check_tests(engine_base PkgConfig::sodium)

add_check_tests(common)

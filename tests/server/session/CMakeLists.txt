add_check_tests(session)

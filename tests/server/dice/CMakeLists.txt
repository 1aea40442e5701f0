add_check_tests(api_dice)

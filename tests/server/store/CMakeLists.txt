pkg_check_modules(postgres REQUIRED IMPORTED_TARGET libpq)
add_check_tests(store PkgConfig::postgres)
add_test_on_postgres(server/store/races_test COMMAND server_store_races_test)

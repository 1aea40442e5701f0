add_executable(bench_cards cards_bench.c)
target_link_libraries(bench_cards PRIVATE engine_cards)

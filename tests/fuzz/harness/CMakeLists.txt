add_layer(fuzz_harness USES api PkgConfig::sodium)

add_library(fuzz_replay OBJECT replay/main.c)
target_link_libraries(fuzz_replay PRIVATE fuzz_harness)

add_library(fuzz_json_mutator OBJECT json_mutator/mutate.c)
target_link_libraries(fuzz_json_mutator PRIVATE fuzz_harness)

add_executable(bench_dice_sampler sampler.c)
target_link_libraries(bench_dice_sampler PRIVATE engine_dice_sampler engine_dice_parser)

foreach(name IN ITEMS exact planner questions)
  add_executable(bench_dice_${name} ${name}.c timing.c)
  target_link_libraries(bench_dice_${name} PRIVATE engine_dice test_dice_generator flint)
endforeach()

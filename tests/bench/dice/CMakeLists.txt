add_executable(bench_dice_sampler sampler.c)
target_link_libraries(bench_dice_sampler PRIVATE engine_dice_sampler)

foreach(name IN ITEMS exact planner)
  add_executable(bench_dice_${name} ${name}.c timing.c)
  target_link_libraries(bench_dice_${name} PRIVATE engine_dice_exact test_dice_generator flint)
endforeach()

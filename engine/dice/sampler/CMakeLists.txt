add_layer(engine_dice_sampler USES engine_dice_evaluator)

# Only this file may use AVX2, and block.c asks the processor before calling it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set_source_files_properties(vector/round_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  target_compile_definitions(engine_dice_sampler PRIVATE SAMPLER_BUILDS_AVX2)
  # Many Intel processors slow down at a jump that crosses 32 bytes, so that a loop's speed would
  # depend on where the linker put it.
  target_compile_options(engine_dice_sampler PRIVATE
                         $<$<C_COMPILER_ID:GNU>:-Wa,-mbranches-within-32B-boundaries>)
endif()

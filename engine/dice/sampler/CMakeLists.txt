add_layer(engine_dice_sampler USES engine_dice_language)

# Only this file may use AVX2, and block.c asks the processor before calling it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set_source_files_properties(round_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  target_compile_definitions(engine_dice_sampler PRIVATE SAMPLER_BUILDS_AVX2)
endif()

# The sampler and the exact solver both read the language's tree, and never see one another.
add_library(engine_dice INTERFACE)
foreach(part IN ITEMS language sampler exact)
  add_subdirectory(${part})
  target_link_libraries(engine_dice INTERFACE engine_dice_${part})
endforeach()

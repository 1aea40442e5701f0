# The parser writes the language's tree. The evaluator, which the sampler builds on, and the exact
# solver read it. None of the three sees another. Programs are another language, and see none of
# these. What both languages need is in shared/.
add_library(engine_dice INTERFACE)
foreach(part IN ITEMS shared language parser evaluator sampler exact program)
  add_subdirectory(${part})
  target_link_libraries(engine_dice INTERFACE engine_dice_${part})
endforeach()

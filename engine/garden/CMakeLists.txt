find_library(CADICAL_LIBRARY cadical REQUIRED)
add_library(cadical INTERFACE)
target_link_libraries(cadical INTERFACE ${CADICAL_LIBRARY} stdc++ m)

add_layer(engine_garden USES engine_base HIDES cadical)

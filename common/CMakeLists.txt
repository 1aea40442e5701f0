find_library(unistring unistring REQUIRED)
add_layer(common HIDES ${unistring})

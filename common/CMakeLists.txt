add_layer(common)

add_layer(player USES store)

add_layer(session USES store)

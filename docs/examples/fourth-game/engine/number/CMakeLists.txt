add_layer(engine_number USES engine_base)

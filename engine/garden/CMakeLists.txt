add_layer(engine_garden USES engine_base HIDES cadical)

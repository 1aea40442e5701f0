add_layer(test_support USES PkgConfig::check common HIDES engine_base)

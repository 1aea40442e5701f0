add_layer(http USES server_base HIDES PkgConfig::microhttpd PkgConfig::sodium PkgConfig::zlib)

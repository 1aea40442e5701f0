add_layer(server_base USES common PkgConfig::jansson PkgConfig::zlib Threads::Threads m
          HIDES ${unistring} PkgConfig::sodium)

urieldb:
  target: local
  outputs:
    local:
      type: duckdb
      # The plugin moves this file into the output directory: $URIELDB_DIR, else build/.
      path: urieldb.duckdb
      threads: 2
      plugins:
        - module: urieldb.build.plugin
      config_options:
        # Older shells can then open the file.
        storage_compatibility_version: v1.4.0
        # Keeps finished tables from filling memory as cache; larger work spills to disk.
        memory_limit: 1500MB

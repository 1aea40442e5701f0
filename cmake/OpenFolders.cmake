# Run by CPack on the tree that it is about to pack, whose folders were made under the user's umask.
execute_process(COMMAND chmod -R go+rX,go-w ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)

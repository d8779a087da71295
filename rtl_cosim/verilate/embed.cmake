# Writes OUTPUT: for each of FILES a C++ initialiser with its name and its text.
set(all "")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  cmake_path(GET path FILENAME name)
  string(APPEND all "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${all}")

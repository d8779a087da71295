find_package(assimp REQUIRED)

# It calls OpenGL but links none, so that the tests can give it Mesa's too.
add_library(paag_viewer STATIC paag-render/model.cpp paag-render/viewer.cpp)
target_link_libraries(paag_viewer PUBLIC paag_device PRIVATE assimp::assimp)

add_executable(paag-render paag-render.cpp)
target_link_libraries(paag-render PRIVATE paag_viewer paag_opengl paag_run_tool)
paag_install(paag-render "draw a mesh on the PAAG array")

# An ordinary strategy game as a project of its own: copy this folder anywhere.
cmake_minimum_required(VERSION 3.25)
project(rts LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)

add_library(world OBJECT world.cpp)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE world)

find_package(lockstep 0.3 REQUIRED)
target_link_libraries(world PUBLIC lockstep::recorder)
add_executable(rts lockstep_tool.cpp)
target_link_libraries(rts PRIVATE world lockstep::cli)
lockstep_variants(rts)

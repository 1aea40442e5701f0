cmake_minimum_required(VERSION 3.16)
project(tour C)

find_package(parlor 2.0 REQUIRED)
add_executable(tour tour.c)
target_link_libraries(tour PRIVATE parlor::parlor)

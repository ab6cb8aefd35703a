add_library(gaussfill_fortran STATIC src/gaussfill.F90 src/gaussfill_arguments.f90 src/gaussfill_c.f90)
add_library(gaussfill::fortran ALIAS gaussfill_fortran)
set(modules "${CMAKE_CURRENT_BINARY_DIR}/modules")
set_target_properties(gaussfill_fortran PROPERTIES
  EXPORT_NAME fortran
  Fortran_MODULE_DIRECTORY "${modules}"
  POSITION_INDEPENDENT_CODE ON)
if(CMAKE_GENERATOR MATCHES "Visual Studio")
  string(APPEND modules /$<CONFIG>)
endif()
target_include_directories(gaussfill_fortran INTERFACE "$<BUILD_INTERFACE:${modules}>" $<INSTALL_INTERFACE:${module_dir}>)
target_link_libraries(gaussfill_fortran PUBLIC gaussfill::gaussfill)
# Threads may be in a procedure at once. Fortran 2018 allows that by default, but gfortran needs telling.
# Nor does it inline in position-independent code unless told.
target_compile_options(gaussfill_fortran PRIVATE "$<$<Fortran_COMPILER_ID:GNU>:-frecursive;-fno-semantic-interposition>")

install(TARGETS gaussfill_fortran EXPORT gaussfill-fortran)
install(EXPORT gaussfill-fortran NAMESPACE gaussfill:: DESTINATION ${package_dir})
install(DIRECTORY "${modules}/" DESTINATION ${module_dir})

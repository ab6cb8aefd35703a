# Builds the C library with cargo, and installs it for C, C++ and Fortran. See docs/c.md.
cmake_minimum_required(VERSION 3.22)

file(STRINGS c/include/gaussfill.h version REGEX "define GAUSSFILL_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gaussfill VERSION ${version} DESCRIPTION "Fast Gaussian variates, with the same bits on every CPU" LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type of the Fortran module" FORCE)
  endif()
  if(NOT DEFINED GAUSSFILL_FORTRAN)
    include(CheckLanguage)
    check_language(Fortran)
  endif()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(has_fortran OFF)
if(CMAKE_Fortran_COMPILER)
  set(has_fortran ON)
endif()
option(GAUSSFILL_FORTRAN "Build the Fortran module" ${has_fortran})
set(GAUSSFILL_RUST_TARGET "" CACHE STRING "Rust's name for the platform, if it is not rustc's default")
set(GAUSSFILL_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(GAUSSFILL_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" DOC "Rust's cargo" REQUIRED)

# The names that cargo gives the libraries, and those that we do. The soname holds the major version.
set(static_file libgaussfill.a)
set(import_file "")
set(shared_links "")
set(shared_dir ${CMAKE_INSTALL_LIBDIR})
if(WIN32)
  set(cargo_shared_file gaussfill.dll)
  set(shared_file gaussfill.dll)
  set(soname gaussfill.dll)
  set(shared_dir ${CMAKE_INSTALL_BINDIR})
  set(import_file libgaussfill.dll.a)
  if(MSVC)
    set(static_file gaussfill.lib)
    set(import_file gaussfill.dll.lib)
  endif()
  set(rustc_flags "")
  set(system_libraries advapi32 dbghelp ntdll userenv ws2_32)
elseif(APPLE)
  set(cargo_shared_file libgaussfill.dylib)
  set(shared_file libgaussfill.${PROJECT_VERSION}.dylib)
  set(shared_links libgaussfill.${PROJECT_VERSION_MAJOR}.dylib ${cargo_shared_file})
  set(soname @rpath/libgaussfill.${PROJECT_VERSION_MAJOR}.dylib)
  set(rustc_flags -Clink-arg=-Wl,-install_name,${soname})
  set(system_libraries m)
else()
  set(cargo_shared_file libgaussfill.so)
  set(shared_file libgaussfill.so.${PROJECT_VERSION})
  set(soname libgaussfill.so.${PROJECT_VERSION_MAJOR})
  set(shared_links ${soname} ${cargo_shared_file})
  set(rustc_flags -Clink-arg=-Wl,-soname,${soname})
  set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()

# Cargo runs on every build, since only it knows what is out of date. It always optimises.
set(built "${PROJECT_BINARY_DIR}/lib")
set(cargo_output "${GAUSSFILL_CARGO_TARGET_DIR}/${GAUSSFILL_RUST_TARGET}/release")
set(copy "${CMAKE_COMMAND}" -E copy_if_different)
set(steps COMMAND ${copy} "${cargo_output}/${cargo_shared_file}" "${built}/${shared_file}")
set(byproducts "${built}/${shared_file}" "${built}/${static_file}")
if(import_file)
  list(APPEND steps COMMAND ${copy} "${cargo_output}/${import_file}" "${built}/${import_file}")
  list(APPEND byproducts "${built}/${import_file}")
endif()

# Cargo's archive has its own sqrt, cbrt, fmod and more, which would replace the C library's in the whole program.
# So keep what the header's functions need, and hide all but them.
set(archive "${cargo_output}/${static_file}")
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS c/include/gaussfill.h)
  file(READ c/include/gaussfill.h header)
  string(REGEX MATCHALL "gaussfill_[a-z0-9_]+\\(" roots "${header}")
  list(TRANSFORM roots REPLACE "(.*)\\(" "-u\\1")
  set(object "${PROJECT_BINARY_DIR}/gaussfill.o")
  list(APPEND steps
    COMMAND "${CMAKE_LINKER}" -r --gc-sections --strip-debug ${roots} "${archive}" -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" -w --keep-global-symbols "${PROJECT_SOURCE_DIR}/cmake/global-symbols.txt" -R .llvmbc -R .llvmcmd "${object}"
    COMMAND "${CMAKE_AR}" rcsD "${object}.a" "${object}")
  set(archive "${object}.a")
endif()
list(APPEND steps COMMAND ${copy} "${archive}" "${built}/${static_file}")

file(MAKE_DIRECTORY "${built}")
foreach(link ${shared_links})
  file(CREATE_LINK ${shared_file} "${built}/${link}" SYMBOLIC)
endforeach()
if(GAUSSFILL_RUST_TARGET)
  set(target_flag --target=${GAUSSFILL_RUST_TARGET})
else()
  set(target_flag "")
endif()
add_custom_target(gaussfill_cargo ALL
  COMMAND "${GAUSSFILL_CARGO}" rustc --locked --release --package gaussfill-c --lib ${target_flag}
    --target-dir "${GAUSSFILL_CARGO_TARGET_DIR}" -- ${rustc_flags}
  ${steps}
  BYPRODUCTS ${byproducts}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building gaussfill with cargo"
  USES_TERMINAL VERBATIM)

# The same file declares the targets here and in an installed package.
configure_file(cmake/gaussfill-libraries.cmake.in gaussfill-libraries.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/gaussfill-libraries.cmake")
gaussfill_import_libraries("${PROJECT_SOURCE_DIR}/c/include" "${built}" "${built}" GLOBAL)
add_dependencies(gaussfill::static gaussfill_cargo)
add_dependencies(gaussfill::shared gaussfill_cargo)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gaussfill)
set(module_dir ${CMAKE_INSTALL_INCLUDEDIR}/gaussfill)
set(pkg_config_names gaussfill)
if(GAUSSFILL_FORTRAN)
  enable_language(Fortran)
  add_subdirectory(fortran)
  list(APPEND pkg_config_names gaussfill-fortran)
endif()

install(FILES c/include/gaussfill.h c/include/gaussfill.hpp TYPE INCLUDE)
install(PROGRAMS "${built}/${shared_file}" DESTINATION ${shared_dir})
foreach(file ${static_file} ${import_file} ${shared_links})
  install(FILES "${built}/${file}" TYPE LIB)
endforeach()
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/gaussfill)

configure_package_config_file(cmake/gaussfill-config.cmake.in gaussfill-config.cmake INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir)
write_basic_package_version_file(gaussfill-config-version.cmake COMPATIBILITY SameMajorVersion)
foreach(part config config-version libraries)
  install(FILES "${PROJECT_BINARY_DIR}/gaussfill-${part}.cmake" DESTINATION ${package_dir})
endforeach()

# The .pc files find everything from their own place, so the prefix can move.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
foreach(name ${pkg_config_names})
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

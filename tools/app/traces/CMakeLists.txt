find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_library(LOCKSTEP_LIBCSV csv REQUIRED)

lockstep_layer(traces . PUBLIC lockstep::scenario
               PRIVATE ${LOCKSTEP_LIBCSV} EXPAT::EXPAT fmt::fmt ICU::uc)

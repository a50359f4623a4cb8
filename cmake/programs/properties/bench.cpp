#include <lockstep/detail/mains.hpp>

int main(int argc, char** argv) {
    return lockstep::detail::time_subjects(argc, argv, lockstep::detail::all_properties());
}

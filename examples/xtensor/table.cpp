// Changes a tensor in place with xtensor. docs/bridges.md says how to build and run it.
#include <string>
#include <unitensor/xtensor.hpp>
#include <xtensor/generators/xbuilder.hpp>
#include <xtensor/misc/xmanipulation.hpp>

// Adds 100 (i + 1) (j + 1) to the entry (i, j). Returns null, or why it could not.
extern "C" const char* add_table(DLManagedTensorVersioned* pointer) {
  static std::string failure;
  const unitensor::owner tensor(pointer);
  try {
    auto a = unitensor::adapt<double>(*tensor);
    if (a.dimension() != 2) return "the tensor is no matrix";
    const auto counting = [&](std::size_t axis) { return 1.0 + xt::arange<double>(a.shape(axis)); };
    a += 100.0 * xt::expand_dims(xt::eval(counting(0)), 1) * counting(1);
    return nullptr;
  } catch (const std::exception& error) {
    failure = error.what();
    return failure.c_str();
  }
}

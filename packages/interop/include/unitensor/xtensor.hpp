// Adapts a DLPack tensor as an xtensor expression on the same memory. Needs C++20, xtensor and dlpack.h.
#pragma once

#include <dlpack/dlpack.h>

#include <complex>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>
#include <xtensor/containers/xadapt.hpp>
#include <xtensor/views/xstrided_view.hpp>

namespace unitensor {

struct call_deleter {
  void operator()(DLManagedTensorVersioned* tensor) const {
    if (tensor->deleter) tensor->deleter(tensor);
  }
};

// Calls the tensor's deleter once, when it goes out of scope.
using owner = std::unique_ptr<DLManagedTensorVersioned, call_deleter>;

template <class T>
constexpr DLDataTypeCode code_of() {
  if constexpr (std::is_same_v<T, bool>) return kDLBool;
  else if constexpr (std::is_floating_point_v<T>) return kDLFloat;
  else if constexpr (std::is_integral_v<T>) return std::is_signed_v<T> ? kDLInt : kDLUInt;
  else {
    static_assert(std::is_same_v<T, std::complex<typename T::value_type>>, "no DLPack type matches");
    return kDLComplex;
  }
}

// A view that is valid until the tensor's deleter runs. Read-only memory needs a const T.
// Throws std::invalid_argument if the tensor is not of T, on the CPU, and of DLPack 1.
template <class T>
auto adapt(const DLManagedTensorVersioned& managed) {
  if (managed.version.major != 1) throw std::invalid_argument("the tensor is not of DLPack 1");
  const DLTensor& tensor = managed.dl_tensor;
  if (tensor.device.device_type != kDLCPU) throw std::invalid_argument("the tensor is not on the CPU");
  if (tensor.dtype.code != code_of<std::remove_const_t<T>>() || tensor.dtype.bits != 8 * sizeof(T) ||
      tensor.dtype.lanes != 1)
    throw std::invalid_argument("the tensor has another dtype");
  if (!std::is_const_v<T> && (managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY))
    throw std::invalid_argument("the tensor is read-only");

  std::vector<std::size_t> shape(tensor.shape, tensor.shape + tensor.ndim);
  std::vector<std::ptrdiff_t> strides(tensor.ndim);
  std::ptrdiff_t size = 1, before = 0, after = 0;
  for (int axis = tensor.ndim - 1; axis >= 0; axis--) {
    // xtensor broadcasts an axis of size 1 by its stride of 0.
    strides[axis] = shape[axis] <= 1 ? 0 : tensor.strides ? tensor.strides[axis] : size;
    size *= tensor.shape[axis];
    const std::ptrdiff_t reach = strides[axis] * (tensor.shape[axis] - 1);
    (reach < 0 ? before : after) += reach < 0 ? -reach : reach;
  }
  // An adaptor alone takes its memory to be dense, so the strides go on a view of all that they span.
  T* first = reinterpret_cast<T*>(static_cast<char*>(tensor.data) + tensor.byte_offset);
  const std::size_t span = size == 0 ? 0 : before + after + 1;
  return xt::strided_view(xt::adapt(first - before, span, xt::no_ownership(), std::vector{span}),
                          std::move(shape), std::move(strides), before, xt::layout_type::dynamic);
}

}  // namespace unitensor

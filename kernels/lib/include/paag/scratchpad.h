/* A part of <paag.h>: each PE's own fast memory, and the ways to fill and empty it. */

/* Marks a global of which every PE has its own, at the same address. It starts as zeros, is kept
   across launches, and is shared by the PE's threads. */
#define PAAG_SCRATCHPAD __attribute__((__section__(".scratchpad")))

/* The part of the scratchpad that no such variable takes. It starts at a multiple of 8. */
paag_buffer paag_scratchpad_rest(void) __attribute__((__const__));

/* The aligned word at that address in the scratchpad of one PE. Each returns when it is done. */
__PAAG_INLINE uint32_t paag_remote_load(paag_place __pe, const void* __address) {
  uint32_t __word;
  __asm__ __volatile__("remote.ld %0, [%1], %2"
                       : "=r"(__word)
                       : "r"(__address), "r"(__pe.bits)
                       : "memory");
  return __word;
}

__PAAG_INLINE void paag_remote_store(paag_place __pe, void* __address, uint32_t __word) {
  __asm__ __volatile__("remote.st [%0], %1, %2"
                       :
                       : "r"(__address), "r"(__pe.bits), "r"(__word)
                       : "memory");
}

/* DMA copies bytes while the PE goes on: `get` from memory to its scratchpad, `put` the other way.
   Leave both ranges alone until you have waited for the transfer's ticket, or for a later one.
   A stride is the bytes from the start of one row to that of the next.

   DMA passes the data cache by. With the unfenced forms it is for you to release before a
   transfer of bytes that this PE has stored, and to acquire before you load what a `put` wrote. */
typedef uint32_t paag_ticket;

#define __PAAG_TRANSFER(mnemonic, pad, memory)               \
  paag_ticket __ticket;                                      \
  __asm__ __volatile__(mnemonic " %0, %1, %2, %3"            \
                       : "=r"(__ticket)                      \
                       : "r"(pad), "r"(memory), "r"(__bytes) \
                       : "memory");                          \
  return __ticket

/* One statement, so that no other thread's transfer can take the shape. */
#define __PAAG_TRANSFER_2D(mnemonic, pad, memory)                                                 \
  paag_ticket __ticket;                                                                           \
  __asm__ __volatile__("dma.shape %4, %5, %6\n\t" mnemonic " %0, %1, %2, %3"                      \
                       : "=r"(__ticket)                                                           \
                       : "r"(pad), "r"(memory), "r"(__row_bytes), "r"(__rows), "r"(pad##_stride), \
                         "r"(memory##_stride)                                                     \
                       : "memory");                                                               \
  return __ticket

__PAAG_INLINE paag_ticket paag_dma_get_unfenced(void* __to, const void* __from, size_t __bytes) {
  __PAAG_TRANSFER("dma.get", __to, __from);
}

__PAAG_INLINE paag_ticket paag_dma_put_unfenced(void* __to, const void* __from, size_t __bytes) {
  __PAAG_TRANSFER("dma.put", __from, __to);
}

__PAAG_INLINE paag_ticket paag_dma_get_2d_unfenced(void* __to, ptrdiff_t __to_stride,
                                                   const void* __from, ptrdiff_t __from_stride,
                                                   size_t __row_bytes, size_t __rows) {
  __PAAG_TRANSFER_2D("dma.get", __to, __from);
}

__PAAG_INLINE paag_ticket paag_dma_put_2d_unfenced(void* __to, ptrdiff_t __to_stride,
                                                   const void* __from, ptrdiff_t __from_stride,
                                                   size_t __row_bytes, size_t __rows) {
  __PAAG_TRANSFER_2D("dma.put", __from, __to);
}

__PAAG_INLINE void paag_dma_wait_unfenced(paag_ticket __ticket) {
  __asm__ __volatile__("dma.wait %0" : : "r"(__ticket) : "memory");
}

/* These act as this PE's own loads and stores would. */
__PAAG_INLINE paag_ticket paag_dma_get(void* __to, const void* __from, size_t __bytes) {
  paag_release();
  return paag_dma_get_unfenced(__to, __from, __bytes);
}

__PAAG_INLINE paag_ticket paag_dma_put(void* __to, const void* __from, size_t __bytes) {
  paag_release();
  return paag_dma_put_unfenced(__to, __from, __bytes);
}

__PAAG_INLINE paag_ticket paag_dma_get_2d(void* __to, ptrdiff_t __to_stride, const void* __from,
                                          ptrdiff_t __from_stride, size_t __row_bytes,
                                          size_t __rows) {
  paag_release();
  return paag_dma_get_2d_unfenced(__to, __to_stride, __from, __from_stride, __row_bytes, __rows);
}

__PAAG_INLINE paag_ticket paag_dma_put_2d(void* __to, ptrdiff_t __to_stride, const void* __from,
                                          ptrdiff_t __from_stride, size_t __row_bytes,
                                          size_t __rows) {
  paag_release();
  return paag_dma_put_2d_unfenced(__to, __to_stride, __from, __from_stride, __row_bytes, __rows);
}

__PAAG_INLINE void paag_dma_wait(paag_ticket __ticket) {
  paag_dma_wait_unfenced(__ticket);
  paag_acquire();
}

#undef __PAAG_TRANSFER
#undef __PAAG_TRANSFER_2D

/* A part of <paag.h>: words sent to neighbours and to any PE. Neither way orders memory. */

enum paag_dir { PAAG_NORTH, PAAG_EAST, PAAG_SOUTH, PAAG_WEST };

/* The compiler turns each of these into an operand or an instruction. */
void __paag_send_north(uint32_t), __paag_send_east(uint32_t);
void __paag_send_south(uint32_t), __paag_send_west(uint32_t);
uint32_t __paag_recv_north(void), __paag_recv_east(void);
uint32_t __paag_recv_south(void), __paag_recv_west(void);

/* Blocks while the channel is full. It orders no memory. */
__PAAG_INLINE void paag_send(enum paag_dir __to, uint32_t __word) {
  if (__to == PAAG_NORTH) {
    __paag_send_north(__word);
  } else if (__to == PAAG_EAST) {
    __paag_send_east(__word);
  } else if (__to == PAAG_SOUTH) {
    __paag_send_south(__word);
  } else if (__to == PAAG_WEST) {
    __paag_send_west(__word);
  } else {
    __builtin_trap();
  }
}

/* Blocks while the channel is empty. */
__PAAG_INLINE uint32_t paag_recv(enum paag_dir __from) {
  if (__from == PAAG_NORTH) return __paag_recv_north();
  if (__from == PAAG_EAST) return __paag_recv_east();
  if (__from == PAAG_SOUTH) return __paag_recv_south();
  if (__from == PAAG_WEST) return __paag_recv_west();
  __builtin_trap();
}

/* Sends the word to the mailbox of every PE in the place. Blocks while the network is full. */
__PAAG_INLINE void paag_msg_send(paag_place __to, uint32_t __word) {
  __asm__ __volatile__("msg.send %0, %1" : : "r"(__to.bits), "r"(__word) : "memory");
}

/* Takes the oldest word in this PE's mailbox. Blocks while it is empty. */
__PAAG_INLINE uint32_t paag_msg_recv(void) {
  uint32_t __word;
  __asm__ __volatile__("msg.recv %0" : "=r"(__word) : : "memory");
  return __word;
}

__PAAG_INLINE uint32_t paag_msg_recv_with_sender(paag_place* __sender) {
  uint32_t __word;
  __asm__ __volatile__("msg.recv %0\n\trds %1, sender"
                       : "=r"(__word), "=r"(__sender->bits)
                       :
                       : "memory");
  return __word;
}

enum { PAAG_CAN_RECV = 1, PAAG_CAN_SEND = 2 };

/* Which of the two would not block. Other threads and lanes then have a turn. */
__PAAG_INLINE int paag_msg_poll(void) {
  int __bits;
  __asm__ __volatile__("msg.poll %0" : "=r"(__bits) : : "memory");
  return __bits;
}

/* One worker sees another's stores after the writer's release, some signal, and its own acquire. */
__PAAG_INLINE void paag_release(void) { __asm__ __volatile__("release" : : : "memory"); }
__PAAG_INLINE void paag_acquire(void) { __asm__ __volatile__("acquire" : : : "memory"); }

/* The serial line of docs/examples/firmware under qemu-user: standard input and standard error.
 * Standard output is left to start.S. */
    .syntax unified
    .thumb
    .equ SYS_READ, 3
    .equ SYS_WRITE, 4

    .text
    .global serial_read
    .thumb_func
serial_read:
    push {r0, r7}
    movs r0, #0
    mov r1, sp
    movs r2, #1
    movs r7, #SYS_READ
    svc #0
    cmp r0, #1
    ite eq
    ldrbeq r0, [sp]
    movne r0, #-1
    pop {r1, r7}
    bx lr

    .global serial_write
    .thumb_func
serial_write:
    push {r7, lr}
    mov r2, r1
    mov r1, r0
    movs r0, #2
    movs r7, #SYS_WRITE
    svc #0
    pop {r7, pc}

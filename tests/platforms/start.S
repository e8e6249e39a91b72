/* Runs Cortex-M firmware under qemu-user: calls main on a zeroed stack, writes that stack to
 * standard output, so that its use can be measured, and exits with main's status. */
    .syntax unified
    .thumb
    .equ STACK_BYTES, 16384
    .equ SYS_EXIT, 1
    .equ SYS_WRITE, 4

    .text
    .global _start
    .thumb_func
_start:
    ldr r4, =stack
    add r0, r4, #STACK_BYTES
    mov sp, r0
    bl main
    mov r5, r0

    movs r0, #1
    mov r1, r4
    mov r2, #STACK_BYTES
    movs r7, #SYS_WRITE
    svc #0

    mov r0, r5
    movs r7, #SYS_EXIT
    svc #0

    .bss
    .balign 8
stack:
    .space STACK_BYTES

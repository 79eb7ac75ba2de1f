/* SHA-512 (FIPS 180-4) of a short text. The batch uses it to turn seeds into deals. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SHA512_SIZE 64      /* bytes */
#define SHA512_MAX_TEXT 111 /* the most bytes that fit in one block */

void sha512(const char *text, size_t length, uint8_t digest[SHA512_SIZE]);

/* Vector operations, the only code that differs between processors.
 *
 * `vf` holds F_LANES floats, `vi` as many 32-bit integers, `vs` holds S_LANES 16-bit integers,
 * and `vb` holds B_LANES bytes.
 * Arithmetic uses the vector extensions of GCC and Clang. In a mask, bit i stands for lane i.
 * No load or store needs alignment.
 */
#ifndef MOTIFCORE_SIMD_H
#define MOTIFCORE_SIMD_H

#include <stdint.h>
#include <string.h>

#ifdef __SSSE3__
#include <immintrin.h>
#endif

#if defined(MC_AVX512)
#define B_LANES 64
#elif defined(MC_AVX2)
#define B_LANES 32
#elif defined(MC_NEON)
#include <arm_neon.h>
#define B_LANES 16
#else
#define B_LANES 16
#endif
#define F_LANES (B_LANES / 4)
#define S_LANES (B_LANES / 2)

typedef float vf __attribute__((vector_size(B_LANES)));
typedef int32_t vi __attribute__((vector_size(B_LANES)));
typedef int16_t vs __attribute__((vector_size(B_LANES)));
typedef uint8_t vb __attribute__((vector_size(B_LANES)));

#define OP static inline __attribute__((always_inline))
#define EACH(lanes) for (int i = 0; i < (lanes); i++)

OP vf vf_set(float x) { return x - (vf){0}; }
OP vb vb_set(uint8_t x) { return x - (vb){0}; }
OP vf vf_load(const float *p) { vf v; memcpy(&v, p, sizeof v); return v; }
OP vb vb_load(const uint8_t *p) { vb v; memcpy(&v, p, sizeof v); return v; }
OP void vf_store(float *p, vf v) { memcpy(p, &v, sizeof v); }
OP vs vs_set(int16_t x) { return x - (vs){0}; }
OP vs vs_load(const int16_t *p) { vs v; memcpy(&v, p, sizeof v); return v; }
OP void vs_store(int16_t *p, vs v) { memcpy(p, &v, sizeof v); }
OP int lowest_bit(uint64_t mask) { return __builtin_ctzll(mask); }

/* a > b ? yes : no, lane by lane */
OP vf vf_if_greater(vf a, vf b, vf yes, vf no) {
    vi mask = a > b;
    return (vf)((mask & (vi)yes) | (~mask & (vi)no));
}
OP vs vs_if_greater(vs a, vs b, vs yes, vs no) {
    vs mask = a > b;
    return (mask & yes) | (~mask & no);
}

OP vb vb_255_if_less(vb a, vb b, vb otherwise) { return (vb)(a < b) | otherwise; }

/* vi_load_bytes:  F_LANES bytes, widened.
 * vf_lookup:      table[index] for a table of 16 floats and F_LANES bytes, each below 16.
 * vb_table:       16 bytes, in the form that vb_lookup takes.
 * vb_lookup:      table[index]; every index is below 16.
 * vb_add_capped:  a + b, stopping at 255. */
#if defined(MC_AVX512)

OP vi vi_load_bytes(const uint8_t *p) { return (vi)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)p)); }
OP vf vf_lookup(const float *table, const uint8_t *p) { return _mm512_permutexvar_ps((__m512i)vi_load_bytes(p), vf_load(table)); }
OP vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }
OP vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
OP vf vf_sqrt(vf v) { return _mm512_sqrt_ps(v); }
OP float vf_highest(vf v) { return _mm512_reduce_max_ps(v); }
OP float vf_sum(vf v) { return _mm512_reduce_add_ps(v); }
OP uint64_t vf_at_least(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ); }
OP vb vb_table(const uint8_t *p) { return (vb)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)p)); }
OP vb vb_lookup(vb table, vb index) { return (vb)_mm512_shuffle_epi8((__m512i)table, (__m512i)index); }
OP vb vb_add_capped(vb a, vb b) { return (vb)_mm512_adds_epu8((__m512i)a, (__m512i)b); }
OP vb vb_min(vb a, vb b) { return (vb)_mm512_min_epu8((__m512i)a, (__m512i)b); }
OP uint64_t vb_at_most(vb a, vb b) { return _mm512_cmple_epu8_mask((__m512i)a, (__m512i)b); }

#elif defined(MC_AVX2)

OP vi vi_load_bytes(const uint8_t *p) { return (vi)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)p)); }
OP vf vf_lookup(const float *table, const uint8_t *p) {
    vi index = vi_load_bytes(p);
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(vf_load(table), (__m256i)index),
                            _mm256_permutevar8x32_ps(vf_load(table + 8), (__m256i)index),
                            (vf)_mm256_slli_epi32((__m256i)index, 28));
}
OP vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }
OP vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
OP vf vf_sqrt(vf v) { return _mm256_sqrt_ps(v); }
#define FOLD(op, v) (v = op(v, _mm256_permute2f128_ps(v, v, 1)), v = op(v, _mm256_permute_ps(v, 0x4e)), \
                     op(v, _mm256_permute_ps(v, 0xb1))[0])
OP float vf_highest(vf v) { return FOLD(_mm256_max_ps, v); }
OP float vf_sum(vf v) { return FOLD(_mm256_add_ps, v); }
OP uint64_t vf_at_least(vf a, vf b) { return (uint32_t)_mm256_movemask_ps((vf)(a >= b)); }
OP vb vb_table(const uint8_t *p) { return (vb)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)p)); }
OP vb vb_lookup(vb table, vb index) { return (vb)_mm256_shuffle_epi8((__m256i)table, (__m256i)index); }
OP vb vb_add_capped(vb a, vb b) { return (vb)_mm256_adds_epu8((__m256i)a, (__m256i)b); }
OP vb vb_min(vb a, vb b) { return (vb)_mm256_min_epu8((__m256i)a, (__m256i)b); }
OP uint64_t vb_at_most(vb a, vb b) { return (uint32_t)_mm256_movemask_epi8((__m256i)(vb_min(a, b) == a)); }

#elif defined(MC_NEON)

OP vi vi_load_bytes(const uint8_t *p) {
    uint32_t four;
    memcpy(&four, p, 4);
    return (vi)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(four))));
}
OP vf vf_lookup(const float *table, const uint8_t *p) {
    vi index = vi_load_bytes(p); /* float k is bytes 4k to 4k + 3 of the table */
    return (vf)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), (uint8x16_t)(index * 0x04040404 + 0x03020100));
}
OP vf vf_max(vf a, vf b) { return (vf)vmaxq_f32((float32x4_t)a, (float32x4_t)b); }
OP vf vf_min(vf a, vf b) { return (vf)vminq_f32((float32x4_t)a, (float32x4_t)b); }
OP vf vf_sqrt(vf v) { return (vf)vsqrtq_f32((float32x4_t)v); }
OP float vf_highest(vf v) { return vmaxvq_f32((float32x4_t)v); }
OP float vf_sum(vf v) { return vaddvq_f32((float32x4_t)v); }
OP uint64_t vf_at_least(vf a, vf b) { return vaddvq_s32((int32x4_t)((a >= b) & (vi){1, 2, 4, 8})); }
OP vb vb_table(const uint8_t *p) { return vb_load(p); }
OP vb vb_lookup(vb table, vb index) { return (vb)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index); }
OP vb vb_add_capped(vb a, vb b) { return (vb)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b); }
OP vb vb_min(vb a, vb b) { return (vb)vminq_u8((uint8x16_t)a, (uint8x16_t)b); }
OP uint64_t vb_at_most(vb a, vb b) {
    uint8x16_t bits = (uint8x16_t)((vb)(a <= b) & (vb){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

#else /* portable: plain C, but for what compilers miss of x86's 128-bit instructions */

OP vf vf_lookup(const float *table, const uint8_t *p) { return (vf){table[p[0]], table[p[1]], table[p[2]], table[p[3]]}; }
OP float vf_sum(vf v) { return (v[0] + v[1]) + (v[2] + v[3]); }
OP float vf_highest(vf v) { float x = v[0]; EACH(F_LANES) x = v[i] > x ? v[i] : x; return x; }
OP vb vb_table(const uint8_t *p) { return vb_load(p); }
#ifdef __SSSE3__
OP vi vi_load_bytes(const uint8_t *p) {
    return (vi)_mm_shuffle_epi8(_mm_loadu_si32(p), (__m128i)((vi){0, 1, 2, 3} | ~0xff));
}
OP vf vf_max(vf a, vf b) { return _mm_max_ps(a, b); }
OP vf vf_min(vf a, vf b) { return _mm_min_ps(a, b); }
OP vf vf_sqrt(vf v) { return _mm_sqrt_ps(v); }
OP uint64_t vf_at_least(vf a, vf b) { return (uint32_t)_mm_movemask_ps((vf)(a >= b)); }
OP vb vb_lookup(vb table, vb index) { return (vb)_mm_shuffle_epi8((__m128i)table, (__m128i)index); }
OP vb vb_add_capped(vb a, vb b) { return (vb)_mm_adds_epu8((__m128i)a, (__m128i)b); }
OP vb vb_min(vb a, vb b) { return (vb)_mm_min_epu8((__m128i)a, (__m128i)b); }
OP uint64_t vb_at_most(vb a, vb b) { return (uint32_t)_mm_movemask_epi8((__m128i)(vb_min(a, b) == a)); }
#else
OP vi vi_load_bytes(const uint8_t *p) { return (vi){p[0], p[1], p[2], p[3]}; }
OP vf vf_max(vf a, vf b) { return vf_if_greater(a, b, a, b); }
OP vf vf_min(vf a, vf b) { return vf_if_greater(a, b, b, a); }
OP vf vf_sqrt(vf v) { EACH(F_LANES) v[i] = __builtin_sqrtf(v[i]); return v; }
OP uint64_t vf_at_least(vf a, vf b) { uint64_t mask = 0; EACH(F_LANES) mask |= (uint64_t)(a[i] >= b[i]) << i; return mask; }
OP vb vb_lookup(vb table, vb index) { EACH(B_LANES) index[i] = table[index[i] & 15]; return index; }
OP vb vb_add_capped(vb a, vb b) { vb sum = a + b; return sum | (vb)(sum < a); }
OP vb vb_min(vb a, vb b) { vb less = (vb)(a < b); return (less & a) | (~less & b); }
OP uint64_t vb_at_most(vb a, vb b) { uint64_t mask = 0; EACH(B_LANES) mask |= (uint64_t)(a[i] <= b[i]) << i; return mask; }
#endif

#endif

#ifdef __SSSE3__
OP uint8_t vb_lowest(vb v) {
    __m128i parts[B_LANES / 16];
    memcpy(parts, &v, sizeof v);
    __m128i x = parts[0];
    EACH(B_LANES / 16) x = _mm_min_epu8(x, parts[i]);
    x = _mm_min_epu8(x, _mm_srli_si128(x, 8));
    x = _mm_min_epu8(x, _mm_srli_epi64(x, 32));
    x = _mm_min_epu8(x, _mm_srli_epi64(x, 16));
    return _mm_cvtsi128_si32(_mm_min_epu8(x, _mm_srli_epi64(x, 8)));
}
#elif defined(MC_NEON)
OP uint8_t vb_lowest(vb v) { return vminvq_u8((uint8x16_t)v); }
#else
OP uint8_t vb_lowest(vb v) { uint8_t x = 255; EACH(B_LANES) x = v[i] < x ? v[i] : x; return x; }
#endif

/* Conversions, and the pieces from which simd.pxd builds exp2 and log2. */
OP vf vf_from_ints(vi v) { return __builtin_convertvector(v, vf); }
OP vi vi_truncate(vf v) { return __builtin_convertvector(v, vi); }
OP void vi_store_shorts(int16_t *p, vi v) {
    typedef int16_t narrow __attribute__((vector_size(B_LANES / 2)));
    narrow shorts = __builtin_convertvector(v, narrow);
    memcpy(p, &shorts, sizeof shorts);
}
OP vf vf_from_exponent_field(vi biased) { return (vf)(biased << 23); }
OP vi vi_exponent_field(vf positive) { return (vi)positive >> 23; }
OP vf vf_mantissa(vf v) { return (vf)(((vi)v & 0x007fffff) | 0x3f800000); }

#undef OP
#undef EACH
#endif

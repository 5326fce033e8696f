/** Judges an assignment's attempts anew under a mended scenario: first as a preview, then for good. */
package dev.kubesim.service.regrade;

/** The {@code openssl} command, with the options and words of OpenSSL 3.5. */
package dev.kubesim.engine.program.openssl;

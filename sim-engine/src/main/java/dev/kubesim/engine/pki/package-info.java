/** Keys, certificates and signing requests in real DER. They are made from a lab's seed, so they protect nothing. */
package dev.kubesim.engine.pki;

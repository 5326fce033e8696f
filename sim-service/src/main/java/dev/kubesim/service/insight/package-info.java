/** Views of a whole cluster: the overview, diagnoses and the digest. */
package dev.kubesim.service.insight;

/** Views of a whole cluster: the overview, diagnoses, notices and the digest. */
package dev.kubesim.service.insight;

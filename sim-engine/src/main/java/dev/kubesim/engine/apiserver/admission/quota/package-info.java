/** What objects count for in a ResourceQuota. Admission and the quota's controller both count with this. */
package dev.kubesim.engine.apiserver.admission.quota;

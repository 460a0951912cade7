# The API server evaluates this policy itself, so there is no webhook to run.
#
# A pod gets a volume, and an init container that copies cudashim into it and writes its settings. Each container that
# asks for a GPU then gets that volume, and an /etc/ld.so.preload from it. Files are used instead of variables, because a
# pod's variable would replace the image's own, and a process that clears its variables would stop observing.
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: cudashim
spec:
  failurePolicy: Ignore
  # A webhook that runs later may add the request for a GPU.
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
  matchConditions:
    # A name that occurs twice would make the pod invalid. This also leaves alone a pod that has been changed already.
    - name: has-no-cudashim
      expression: >-
        !object.spec.?volumes.orValue([]).exists(volume, volume.name == 'cudashim') &&
        !object.spec.?initContainers.orValue([]).exists(container, container.name == 'cudashim') &&
        !object.spec.containers.exists(container, container.name == 'cudashim')
    - name: is-for-linux
      expression: object.spec.?os.name.orValue('linux') == 'linux'
  variables:
    # Overlays replace these first two by their positions.
    - name: image
      expression: "'localhost/cudashim:@PROJECT_VERSION@'"
    # Lines for cudashim.toml.
    - name: settings
      expression: >-
        ['log = "repairs"', 'log_format = "json"']

    - name: isOn
      expression: namespaceObject.metadata.labels['cudashim'] == 'on'
    - name: containers
      expression: >-
        object.spec.?initContainers.orValue([]).transformList(index, container,
          {'path': dyn('/spec/initContainers/' + string(index)), 'spec': dyn(container)}) +
        object.spec.containers.transformList(index, container,
          {'path': dyn('/spec/containers/' + string(index)), 'spec': dyn(container)})
    # The containers to change. A claim does not tell its kind of device, so any claim counts. A container that has its
    # own mount where ours would go is left alone, since it could not start with both.
    - name: targets
      expression: >-
        variables.containers.filter(one,
          (one.spec.?resources.?claims.orValue([]).size() > 0 ||
           one.spec.?resources.?limits.orValue({}).exists(name, amount, name.startsWith('nvidia.com/') && string(amount) != '0')) &&
          !one.spec.?volumeMounts.orValue([]).exists(mount, mount.mountPath.matches('^/*(etc|etc/+ld[.]so[.]preload|[.]cudashim(/.*)?)?/*$')))
    # NVIDIA's runtime would refuse an image for its CUDA version before cudashim could help.
    - name: withoutRequirementCheck
      expression: >-
        variables.targets.filter(one,
          variables.isOn && !one.spec.?env.orValue([]).exists(variable, variable.name == 'NVIDIA_DISABLE_REQUIRE'))
    # With the same amounts as a container that follows it, the init container meets the namespace's quota and limit
    # ranges, and changes neither what the pod reserves nor its class of service. That includes the GPUs, so that the
    # kubelet chooses processors that are near them. It does not use them, so NVIDIA's runtime is told to add nothing.
    - name: resources
      expression: variables.targets[0].spec.resources.transformMap(kind, amounts, kind != 'claims', amounts)
    - name: initContainer
      expression: >-
        {
          'name': dyn('cudashim'),
          'image': dyn(variables.image),
          'env': dyn([{'name': dyn('POD'), 'valueFrom': dyn({'fieldRef': {'fieldPath': 'metadata.name'}})},
                      {'name': dyn('NVIDIA_VISIBLE_DEVICES'), 'value': dyn('void')}]),
          'args': dyn(['observe = ' + string(!variables.isOn), 'log_label = "' + namespaceObject.metadata.name + '/$(POD)"'] +
                      variables.settings),
          'resources': dyn(variables.resources),
          'volumeMounts': dyn([{'name': 'cudashim', 'mountPath': '/.cudashim'}]),
          'securityContext': dyn({
            'runAsNonRoot': dyn(object.spec.?securityContext.?runAsUser.orValue(1) != 0),
            'allowPrivilegeEscalation': dyn(false),
            'readOnlyRootFilesystem': dyn(true),
            'capabilities': dyn({'drop': ['ALL']}),
            'seccompProfile': dyn({'type': 'RuntimeDefault'})
          })
        }
  # There is only one mutation, so that a failure cannot leave a pod half changed.
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: >-
          variables.targets.size() == 0 ? [] :
          variables.targets.map(one, !has(one.spec.volumeMounts),
            JSONPatch{op: 'add', path: string(one.path) + '/volumeMounts', value: []}) +
          variables.targets.map(one, JSONPatch{op: 'add', path: string(one.path) + '/volumeMounts/-',
            value: {'name': dyn('cudashim'), 'readOnly': dyn(true), 'mountPath': dyn('/.cudashim')}}) +
          variables.targets.map(one, JSONPatch{op: 'add', path: string(one.path) + '/volumeMounts/-',
            value: {'name': dyn('cudashim'), 'readOnly': dyn(true), 'mountPath': dyn('/etc/ld.so.preload'), 'subPath': dyn('ld.so.preload')}}) +
          variables.withoutRequirementCheck.map(one, !has(one.spec.env),
            JSONPatch{op: 'add', path: string(one.path) + '/env', value: []}) +
          variables.withoutRequirementCheck.map(one,
            JSONPatch{op: 'add', path: string(one.path) + '/env/-', value: {'name': 'NVIDIA_DISABLE_REQUIRE', 'value': '1'}}) +
          (has(object.spec.volumes) ? [] : [JSONPatch{op: 'add', path: '/spec/volumes', value: []}]) +
          (has(object.spec.initContainers) ? [] : [JSONPatch{op: 'add', path: '/spec/initContainers', value: []}]) +
          [JSONPatch{op: 'add', path: '/spec/volumes/-', value: {'name': dyn('cudashim'), 'emptyDir': dyn({})}},
           JSONPatch{op: 'add', path: '/spec/initContainers/0', value: variables.initContainer}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: cudashim
spec:
  policyName: cudashim
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: cudashim, operator: In, values: [observe, "on"]}
    objectSelector:
      matchExpressions:
        - {key: cudashim, operator: NotIn, values: ["off"]}
